"""BERT, as an embedding model or as a cross-encoder with one score."""

from pathlib import PurePath

from gguf import PoolingType

from llama_ros_py.models import tokenizer, unigram
from llama_ros_py.models.checkpoint import Checkpoint, reading, unverified
from llama_ros_py.models.llama import MAX_LAYERS, MAX_VOCABULARY
from llama_ros_py.models.output import Output

# Older sentence-transformers write one flag a mode; newer ones write its name.
_POOLING = {
    "pooling_mode_mean_tokens": PoolingType.MEAN,
    "pooling_mode_cls_token": PoolingType.CLS,
    "pooling_mode_lasttoken": PoolingType.LAST,
    "mean": PoolingType.MEAN,
    "cls": PoolingType.CLS,
    "lasttoken": PoolingType.LAST,
}


def plan_embedder(checkpoint: Checkpoint) -> list[Output]:
    output = _plan_encoder(checkpoint, "")
    output.writer.add_pooling_type(_pooling(checkpoint))
    output.unused |= {"pooler.dense.weight", "pooler.dense.bias"}
    return [output]


def plan_cross_encoder(checkpoint: Checkpoint) -> list[Output]:
    config = checkpoint.config
    labels = list(config.section("id2label").values.values())
    if len(labels) != 1 or not isinstance(labels[0], str):
        raise config.refusal("id2label")
    output = _plan_encoder(checkpoint, "bert.")
    output.writer.add_pooling_type(PoolingType.RANK)
    output.writer.add_classifier_output_labels(labels)
    width = config.count("hidden_size")
    # llama.cpp's converter drops the pooler, without which the scores are wrong.
    output.add("cls", "bert.pooler.dense", width, width, bias=True)
    output.add("cls.output", "classifier", 1, width, bias=True, exact=True)
    return [output]


def _plan_encoder(checkpoint: Checkpoint, prefix: str) -> Output:
    config = checkpoint.config
    config.require(model_type="bert", type_vocab_size=2)
    config.allow(
        hidden_act="gelu",
        position_embedding_type="absolute",
        is_decoder=False,
        add_cross_attention=False,
    )
    width, inner = config.count("hidden_size"), config.count("intermediate_size")
    n_layers = config.count("num_hidden_layers", most=MAX_LAYERS)
    n_vocab = config.count("vocab_size", most=MAX_VOCABULARY)
    n_positions = config.count("max_position_embeddings")
    heads = config.count("num_attention_heads")
    if width % heads:
        raise config.refusal("num_attention_heads")

    output = Output("bert")
    writer = output.writer
    writer.add_block_count(n_layers)
    writer.add_context_length(n_positions)
    writer.add_embedding_length(width)
    writer.add_feed_forward_length(inner)
    writer.add_head_count(heads)
    writer.add_layer_norm_eps(config.number("layer_norm_eps", 1e-12))
    writer.add_causal_attention(False)
    writer.add_token_type_count(2)
    if not prefix and unigram.is_unigram(checkpoint):  # no cross-encoder is verified with it
        unigram.add_unigram(checkpoint, writer, n_vocab)
    else:
        tokenizer.add_wordpiece(checkpoint, writer, n_vocab)

    tables = f"{prefix}embeddings"
    output.unused.add(f"{tables}.position_ids")
    output.add("token_embd", f"{tables}.word_embeddings", n_vocab, width)
    output.add("token_types", f"{tables}.token_type_embeddings", 2, width, exact=True)
    output.add("position_embd", f"{tables}.position_embeddings", n_positions, width, exact=True)
    output.add("token_embd_norm", f"{tables}.LayerNorm", width, bias=True)
    for index in range(n_layers):
        for name, source, shape in (
            ("attn_q", "attention.self.query", (width, width)),
            ("attn_k", "attention.self.key", (width, width)),
            ("attn_v", "attention.self.value", (width, width)),
            ("attn_output", "attention.output.dense", (width, width)),
            ("attn_output_norm", "attention.output.LayerNorm", (width,)),
            ("ffn_up", "intermediate.dense", (inner, width)),
            ("ffn_down", "output.dense", (width, inner)),
            ("layer_output_norm", "output.LayerNorm", (width,)),
        ):
            layer = f"{prefix}encoder.layer.{index}"
            output.add(f"blk.{index}.{name}", f"{layer}.{source}", *shape, bias=True)
    return output


def _pooling(checkpoint: Checkpoint) -> PoolingType:
    if not checkpoint.has("modules.json"):
        return PoolingType.MEAN  # what sentence-transformers does with a plain BERT
    with reading("modules.json"):
        modules = checkpoint.json("modules.json")
        kinds = [module["type"].rpartition(".")[2] for module in modules]
        if kinds[:2] != ["Transformer", "Pooling"] or kinds[2:] not in ([], ["Normalize"]):
            raise unverified(f"the modules {kinds} in modules.json")
        folder = modules[1]["path"]
        if PurePath(folder).name != folder or not folder.endswith("_Pooling"):
            raise unverified(f"the pooling folder {folder!r} in modules.json")
    config = checkpoint.settings(f"{folder}/config.json")
    modes = [key for key, on in config.values.items() if on and key.startswith("pooling_mode_")]
    if named := config.get("pooling_mode"):
        modes = [str(named)]
    if len(modes) != 1 or modes[0] not in _POOLING:
        raise unverified(f"the pooling {modes} in {config.name}")
    return _POOLING[modes[0]]
