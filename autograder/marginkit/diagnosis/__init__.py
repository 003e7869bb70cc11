"""What a contract's sweep shows about a wrong answer: its cause or pattern, an example, and its credit."""
