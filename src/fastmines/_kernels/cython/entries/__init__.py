"""The checked entries behind the public calls. Start with entries.pyx."""
