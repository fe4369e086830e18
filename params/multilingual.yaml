# Embeddings, and with them spoken commands, in some 50 languages. The other files are for English.
/**:
  ros__parameters:
    embedding_model:
      repo: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
