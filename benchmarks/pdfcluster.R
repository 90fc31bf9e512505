# Runs R's pdfCluster as a black box on each case in a JSON file, and prints what it found.
suppressMessages(library(pdfCluster))
cases <- jsonlite::read_json(commandArgs(TRUE)[1], simplifyVector = TRUE, simplifyDataFrame = FALSE)
results <- lapply(cases, function(case) {
  X <- if (ncol(case$X) == 1) as.vector(case$X) else case$X
  fit <- NULL
  ms <- replicate(case$repeats, 1000 * system.time(
    fit <<- tryCatch(suppressWarnings(do.call(pdfCluster, c(list(X), case$options))), error = function(e) NULL)
  )[["elapsed"]])
  if (!is(fit, "pdfCluster")) return(list(ms = median(ms)))
  list(
    ms = median(ms), density = as.vector(fit@pdf$estimate), mode_function = as.vector(fit@nc$nc),
    cores = as.vector(fit@cluster.cores), labels = as.vector(fit@clusters)
  )
})
jsonlite::write_json(results, commandArgs(TRUE)[2], digits = NA, auto_unbox = TRUE)
