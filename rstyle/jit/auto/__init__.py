"""Hot loops at compiled speed, without being asked. docs/architecture.md explains the design."""
