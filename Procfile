worker: chainmail run
