"""Dense networks over one flat vector of parameters."""
