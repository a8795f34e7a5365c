"""Simulations on every core, or on a Dask cluster: parts of R's parallel, future and future.apply."""

from rstyle.parallel.clusters import (
    clusterApply,
    clusterCall,
    clusterEvalQ,
    clusterExport,
    clusterSetRNGStream,
    makeCluster,
    parApply,
    parLapply,
    parSapply,
    stopCluster,
)
from rstyle.parallel.forks import mclapply, mcmapply
from rstyle.parallel.futures import (
    future_lapply,
    future_mapply,
    future_replicate,
    future_sapply,
    future_vapply,
)
from rstyle.parallel.plans import (
    availableCores,
    detectCores,
    multicore,
    multisession,
    nbrOfWorkers,
    plan,
    sequential,
)
from rstyle.parallel.streams import nextRNGStream, nextRNGSubStream
from rstyle.values.keywords import publish_package

__all__ = [
    "availableCores", "clusterApply", "clusterCall", "clusterEvalQ", "clusterExport", "clusterSetRNGStream",
    "detectCores", "future_lapply", "future_mapply", "future_replicate", "future_sapply", "future_vapply",
    "makeCluster", "mclapply", "mcmapply", "multicore", "multisession", "nbrOfWorkers", "nextRNGStream",
    "nextRNGSubStream", "parApply", "parLapply", "parSapply", "plan", "sequential", "stopCluster",
]  # fmt: skip
publish_package(globals())
