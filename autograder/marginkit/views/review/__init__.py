"""`marginkit review`: the marking page, served on loopback or written as a packet."""
