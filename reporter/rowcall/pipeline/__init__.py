"""From dbt's run to the report's readers. `checking.py` shows the flow."""
