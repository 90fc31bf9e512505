# Runs R's pdfCluster as a black box on each case in a JSON file, and prints what it found.
suppressMessages(library(pdfCluster))
or_zero <- function(labels) ifelse(is.na(as.vector(labels)), 0, as.vector(labels))
cases <- jsonlite::read_json(commandArgs(TRUE)[1], simplifyVector = TRUE, simplifyDataFrame = FALSE)
results <- lapply(cases, function(case) {
  X <- if (ncol(case$X) == 1) as.vector(case$X) else case$X
  fit <- NULL
  ms <- replicate(case$repeats, 1000 * system.time(
    fit <<- try(suppressMessages(suppressWarnings(do.call(pdfCluster, c(list(X), case$options)))))
  )[["elapsed"]])
  if (!is(fit, "pdfCluster")) return(list(ms = median(ms)))
  list(
    ms = median(ms), density = as.vector(fit@pdf$estimate), mode_function = as.vector(fit@nc$nc),
    cores = or_zero(fit@cluster.cores), labels = or_zero(fit@clusters)
  )
})
jsonlite::write_json(results, commandArgs(TRUE)[2], digits = NA, auto_unbox = TRUE)
