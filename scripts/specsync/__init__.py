"""The importer behind sync_spec.py: DXC's table to facts, facts to records, and a report of what changed."""
