"""What `fastmines bench` times, and how. The suite in the clone adds the peers and the charts."""
