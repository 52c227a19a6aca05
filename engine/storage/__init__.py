"""What FitScope keeps on disk and opens again: models, projects and recovery copies."""
