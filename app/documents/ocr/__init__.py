"""Picture to text, with Tesseract."""
