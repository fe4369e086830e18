# Embeddings only: serves generate_embeddings, and spoken commands.
/**:
  ros__parameters:
    embedding_model:
      repo: sentence-transformers/all-MiniLM-L6-v2
