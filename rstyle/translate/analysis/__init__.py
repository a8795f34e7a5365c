"""Working out what each expression may hold, and so where plain Python means what R means."""
