"""The process: wiring, configuration, commands, chat adapters and data sources."""
