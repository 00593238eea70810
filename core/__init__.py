"""Value types, settings, the database, people, inbox and outbox, schedules and translations."""
