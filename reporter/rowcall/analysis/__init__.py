"""What a test reads, and what each row of its result stands for. `analyse.py` is the way in."""
