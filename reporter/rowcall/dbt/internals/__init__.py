"""The only code that reaches into dbt's internals. `names` lists them, and is checked first."""
