# Reranking only: serves rerank_documents.
/**:
  ros__parameters:
    rerank_model:
      repo: cross-encoder/ms-marco-MiniLM-L6-v2
