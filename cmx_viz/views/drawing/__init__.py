"""What every picture is made of: scenes, colours and measured text."""
