"""What the commands share: arguments, help, messages and summaries."""
