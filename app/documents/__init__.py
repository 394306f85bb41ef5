"""File to text, OCR included."""
