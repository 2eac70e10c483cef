"""From any container to columns of codes or numbers, and the rows that count."""
