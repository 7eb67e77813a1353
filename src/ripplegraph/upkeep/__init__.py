"""Looking after a workspace: backups, and finding and mending damage."""
