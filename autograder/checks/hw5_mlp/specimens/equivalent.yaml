? "xor_network: first_but_not_second = np.array([[1.0], [-1.0]]), np.array([-0.5]) => first_but_not_second = np.array([[1.0], [-2.0]]), np.array([-0.5])"
: The score at (1, 1) falls from -0.5 to -1.5 and the others stay, so the network still computes XOR.
? "expose_skipping: return X, np.array([[100]]) => return X, np.array([[101]])"
: Any target far from the score will do.
? "expose_stopping: X = errors * np.eye(1, len(W0)) => X = errors * np.eye(2, len(W0))"
: The rows still differ, so the errors still do not cancel in the hidden layer.
? "expose_stopping: return X, np.tanh(X @ W0 + b0) @ W1 + b1 - errors => return X, np.tanh(X @ W0 + b0) @ W1 + b1 + errors"
: The two errors change places, and still cancel.
