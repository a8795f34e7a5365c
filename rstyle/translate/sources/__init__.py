"""R code as people have it: a script, a console transcript, or the chunks of a document."""
