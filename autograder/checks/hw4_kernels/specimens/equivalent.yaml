"keep_support: return X[support], (lam * y)[support] => return X[support], (lam / y)[support]":
  The labels are -1 and +1, so dividing by one is multiplying by it.
"keep_support: support = lam > 1e-5 * lam.max() => support = lam >= 1e-5 * lam.max()":
  The contract lets a multiplier exactly at the cut go either way.
"refute_bump: h = sigma * (2**p - 4) ** (1 / p) / 4 => h = sigma * (2**p - 4) ** (1 / p) / 5":
  A fifth closer is another right construction. Its eigenvalue is below -1e-6 for every p in range.
"refute_bump: h = sigma * (2**p - 4) ** (1 / p) / 4 => h = sigma * (2*p - 4) ** (1 / p) / 4":
  This spacing also shrinks like the root of p - 2, and is another right construction for every p in range.
