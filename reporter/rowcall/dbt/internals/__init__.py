"""The only code that reaches into dbt's internals, and only on the versions that are tested."""
