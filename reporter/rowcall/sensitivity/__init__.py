"""Which columns hold personal data or secrets."""
