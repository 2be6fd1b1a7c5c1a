"""Heavy work, in a process that ends when it is done and so gives its memory back."""
