# Writes a package's data sets, or those that are named, as JSON, with an index of their titles and sources.
# `python -m rstyle.datasets.export` runs this and packs the result.
arguments <- commandArgs(trailingOnly = TRUE)
folder <- arguments[1]
package <- arguments[2]
wanted <- arguments[-(1:2)]

quoted <- function(x) ifelse(is.na(x), "null", encodeString(enc2utf8(x), quote = '"'))
listed <- function(items) paste0("[", paste(items, collapse = ","), "]")
keyed <- function(keys, items) paste0("{", paste0(quoted(keys), ":", items, collapse = ",", recycle0 = TRUE), "}")

# Hexadecimal is the one spelling from which every reader gets the same bits. It compresses well.
doubles <- function(x) ifelse(is.na(x), "null", quoted(sprintf("%a", x)))

as_json <- function(x) {
  if (is.null(x)) return("null")
  bare <- unclass(x)
  values <- switch(typeof(x),
    language = quoted(deparse1(x)),
    list = vapply(bare, as_json, ""),
    double = doubles(bare),
    character = quoted(bare),
    ifelse(is.na(bare), "null", as.integer(bare))
  )
  kept <- attributes(x)
  kept$.Environment <- NULL
  if (is.data.frame(x) && .row_names_info(x) < 0) kept$row.names <- NULL
  attrs <- keyed(as.character(names(kept)), vapply(kept, as_json, ""))
  keyed(c("type", "values", "attributes"), c(quoted(typeof(x)), listed(values), attrs))
}

# A section of a help page, as one line.
section <- function(page, heading) {
  starts <- grep("^[[:upper:]][^:]*:$", page)
  first <- starts[page[starts] == heading][1]
  if (is.na(first)) return("")
  last <- min(starts[starts > first], length(page) + 1)
  trimws(gsub("&amp;", "&", gsub("\\s+", " ", paste(page[(first + 1):(last - 1)], collapse = " "))))
}

pages <- tools::Rd_db(package)
items <- data(package = package)$results[, "Item"]
if (length(wanted)) items <- items[sub(" .*", "", items) %in% wanted]
authors <- gsub("\\s+", " ", gsub("\\s*(\\[[^]]*\\]|\\([^)]*\\)|<[^>]*>)", "", packageDescription(package)$Author))
sets <- sub(" .*", "", items)
entries <- mapply(sets, sub(".*\\((.*)\\)", "\\1", items), FUN = function(name, group) {
  writeLines(as_json(getExportedValue(package, name)), file.path(folder, paste0(name, ".json")))
  topic <- paste0(basename(do.call(help, list(name, package = package))[1]), ".Rd")
  page <- capture.output(tools::Rd2txt(pages[[topic]], options = list(underline_titles = FALSE)))
  title <- trimws(paste(page[seq_len(match("", page) - 1)], collapse = " "))
  entry <- c(group = group, title = title, source = section(page, "Source:"), references = section(page, "References:"))
  if (package != "datasets") entry["authors"] <- authors
  keyed(names(entry), quoted(entry))
})
writeLines(keyed(sets, entries), file.path(folder, "index.json"))
