"""What several formats share: from bytes to text, from text to values, from values to rows."""
