"""What a trace looks like: pictures, HTML and files. No widgets here."""
