//! A census in shards, on this machine or a cluster.
