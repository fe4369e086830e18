"""SmolVLM: a Llama text model, and a SigLIP image encoder as a projector file for mtmd."""

import gguf

from llama_ros_py.models import llama, tokenizer
from llama_ros_py.models.checkpoint import Checkpoint, unverified
from llama_ros_py.models.output import Output

# mtmd writes these around the tiles of an image.
_MARKERS = ("<fake_token_around_image>", "<global-img>", "<row_1_col_1>")


def plan(checkpoint: Checkpoint) -> list[Output]:
    config = checkpoint.config
    config.require(model_type="idefics3")
    text = config.section("text_config")
    text.allow(use_resampler=False)
    output = llama.plan_text(text, "model.text_model", tied=config.get("tie_word_embeddings"))
    ids = tokenizer.add_smollm(checkpoint, output.writer, text.count("vocab_size"))
    for marker in _MARKERS:
        if marker not in ids:
            raise unverified(f"a vision model without the token {marker}")
    return [output, _plan_projector(checkpoint, text.count("hidden_size"))]


def _plan_projector(checkpoint: Checkpoint, text_width: int) -> Output:
    vision = checkpoint.config.section("vision_config")
    vision.allow(hidden_act="gelu_pytorch_tanh", num_channels=3)
    width, inner = vision.count("hidden_size"), vision.count("intermediate_size")
    n_layers = vision.count("num_hidden_layers", most=llama.MAX_LAYERS)
    heads = vision.count("num_attention_heads")
    tile, patch = vision.count("image_size"), vision.count("patch_size")
    scale = checkpoint.config.count("scale_factor")
    if width % heads:
        raise vision.refusal("num_attention_heads")
    if tile % (patch * scale):
        raise vision.refusal("image_size")
    if inner == width:  # mtmd would take the file for an old one and swap the two layers
        raise vision.refusal("intermediate_size")

    output = Output("clip")
    writer = output.writer
    writer.add_clip_has_vision_encoder(True)
    writer.add_clip_projector_type(gguf.VisionProjectorType.IDEFICS3)
    writer.add_vision_projection_dim(text_width)
    writer.add_vision_image_size(tile)
    writer.add_vision_patch_size(patch)
    writer.add_vision_embedding_length(width)
    writer.add_vision_feed_forward_length(inner)
    writer.add_vision_block_count(n_layers)
    writer.add_vision_head_count(heads)
    writer.add_vision_attention_layernorm_eps(vision.number("layer_norm_eps", 1e-6))
    writer.add_vision_projector_scale_factor(scale)
    writer.add_vision_use_gelu(True)
    _add_preprocessing(checkpoint, writer, tile)

    model, n_patches = "model.vision_model", (tile // patch) ** 2
    patches, positions = (f"{model}.embeddings.{x}_embedding" for x in ("patch", "position"))
    output.add("v.patch_embd", patches, width, 3, patch, patch, bias=True, exact=True)
    output.add("v.position_embd", positions, n_patches, width, exact=True)
    for index in range(n_layers):
        for name, source, shape in (
            ("ln1", "layer_norm1", (width,)),
            ("attn_q", "self_attn.q_proj", (width, width)),
            ("attn_k", "self_attn.k_proj", (width, width)),
            ("attn_v", "self_attn.v_proj", (width, width)),
            ("attn_out", "self_attn.out_proj", (width, width)),
            ("ln2", "layer_norm2", (width,)),
            ("ffn_up", "mlp.fc1", (inner, width)),
            ("ffn_down", "mlp.fc2", (width, inner)),
        ):
            layer = f"{model}.encoder.layers.{index}"
            output.add(f"v.blk.{index}.{name}", f"{layer}.{source}", *shape, bias=True)
    output.add("v.post_ln", f"{model}.post_layernorm", width, bias=True)
    connector = "model.connector.modality_projection.proj"
    output.add("mm.model.fc", connector, text_width, width * scale**2)
    return output


def _add_preprocessing(checkpoint: Checkpoint, writer: gguf.GGUFWriter, tile: int) -> None:
    # transformers 5 nests these settings in the processor's file.
    images = checkpoint.settings("processor_config.json", optional=True).section("image_processor")
    if not images.values:
        images = checkpoint.settings("preprocessor_config.json")
    half = [0.5, 0.5, 0.5]
    images.require(image_mean=half, image_std=half, max_image_size={"longest_edge": tile})
    images.allow(
        do_image_splitting=True,
        do_normalize=True,
        do_rescale=True,
        do_resize=True,
        rescale_factor=1 / 255,
    )
    writer.add_vision_image_mean(half)
    writer.add_vision_image_std(half)
    # The vocabulary has tile markers for six rows and six columns.
    writer.add_vision_preproc_image_size(
        images.section("size").count("longest_edge", most=6 * tile)
    )
