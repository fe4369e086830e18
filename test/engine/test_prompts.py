"""Each prompt is compared, by what the model makes of it, with tokens spelled out by hand."""

import pytest
from requests_made import ask, odds
from tiny_models import BOS, CONTROL, EOS, TOKENS, byte_tokens

from llama_ros_py.chat.messages import ChatOptions, Message, Tool
from llama_ros_py.engine import Chat
from llama_ros_py.errors import LlamaError

PRE, SUF, MID, SEP = map(TOKENS.index, CONTROL)
TEMPLATE = "{{ bos_token }}{% for m in messages %}[{{ m.role }}]{{ m.content }}{% endfor %}>"
THINKING = TEMPLATE + "{% if enable_thinking %}<think>{% else %}<think></think>{% endif %}"


def reads_as(generator, tokens, *arguments, **fields):
    result = ask(generator, *arguments, n_probs=1, **fields)
    expected = ask(generator, prompt_tokens=tuple(tokens), n_probs=1)
    assert (result.error, result.prompt_tokens) == ("", len(tokens))
    return odds(result) == pytest.approx(odds(expected), abs=1e-3)


def test_raw_text_has_its_control_tokens_parsed_and_one_bos(tiny):
    generator = tiny()
    assert reads_as(generator, [BOS, *byte_tokens("a"), EOS], "a</s>")
    assert reads_as(generator, [BOS, *byte_tokens("a")], "<s>a")


def test_system_prompt_prefix_and_suffix_wrap_a_prompt_that_stays_text(tiny, tmp_path):
    (tmp_path / "more.txt").write_text("\ufeffT")
    wrap = {"prompt.system_prompt": "S", "prompt.prefix": "P", "prompt.suffix": "</s>"}
    wrap["prompt.system_prompt_file"] = str(tmp_path / "more.txt")
    assert reads_as(tiny(wrap), [BOS, *byte_tokens("STPa</s>b"), EOS], "a</s>b")
    parsing = tiny(wrap | {"prompt.parse_special": True})
    assert reads_as(parsing, [BOS, *byte_tokens("STPa"), EOS, *byte_tokens("b"), EOS], "a</s>b")


def test_a_preset_gives_markup_to_the_system_prompt_too(tiny):
    generator = tiny({"prompt.system_prompt_type": "chatml", "prompt.system_prompt": "S"})
    text = "<|im_start|>system\nS<|im_end|>\n<|im_start|>user\nq<|im_end|>\n<|im_start|>assistant\n"
    assert reads_as(generator, [BOS, *byte_tokens(text)], "q")


def test_conversation_mode_uses_the_models_template_or_the_given_file(tiny, tmp_path):
    parameters = {"prompt.conversation": True, "prompt.system_prompt": "S"}
    values = {"tokenizer.chat_template": TEMPLATE}
    expected = [BOS, *byte_tokens("[system]S[user]q</s>>")]
    assert reads_as(tiny(parameters, values=values), expected, "q</s>")
    (file := tmp_path / "own.jinja").write_text(TEMPLATE + "!")
    generator = tiny(parameters | {"prompt.chat_template_file": str(file)}, values=values)
    assert generator.format_chat([Message("user", "q")]) == "<s>[system]S[user]q>!"
    file.write_text("{% for")
    with pytest.raises(LlamaError, match="prompt.chat_template_file is .*own.jinja"):
        tiny({"prompt.chat_template_file": str(file)})


def test_a_model_without_a_template_gets_chatml_and_a_warning(tiny, caplog):
    text = tiny().format_chat([Message("user", "q")])
    assert text == "<|im_start|>user\nq<|im_end|>\n<|im_start|>assistant\n"
    assert "no chat template" in caplog.text


def test_a_wrapped_conversation_closes_each_reply(tiny):
    generator = tiny({"prompt.prefix": "P", "prompt.suffix": "S", "context.keep_history": True})
    ask(generator, "a", 20, grammar='root ::= "ok"')
    assert reads_as(generator, [BOS, *byte_tokens("PaSok"), EOS, *byte_tokens("PbS")], "b")
    assert reads_as(generator, [BOS, *byte_tokens("PbS")], "b", reset=True)


def test_infill_lays_out_context_prefix_and_suffix(tiny):
    tokens = [BOS, SEP, *byte_tokens("c\n"), PRE, *byte_tokens("a"), SUF, *byte_tokens("b"), MID]
    assert reads_as(tiny(), tokens, "a", infill_suffix="b", infill_context=("c",))


def test_configured_stop_words_apply_with_their_newlines_unescaped(tiny):
    result = ask(tiny({"prompt.stopping_words": ["b\\n"]}), "q", 20, grammar='root ::= "ab\\nc"')
    assert (result.text, result.stop_word) == ("a", "b\n")


def test_control_tokens_are_printed_only_when_asked_for(tiny):
    bias = {"logit_bias": ((BOS, 100.0),), "max_tokens": 2}
    assert ask(tiny(), "q", **bias).text == ""
    assert ask(tiny({"prompt.special": True}), "q", **bias).text == "<s><s>"
    assert ask(tiny(), "q", stop=("<s>",), **bias).stop_word == "<s>"


def chat(reasoning, **options):
    return Chat((Message("user", "q"),), ChatOptions(reasoning=reasoning, **options))


def test_reasoning_is_closed_at_its_budget_and_kept_apart_from_the_reply(tiny):
    generator = tiny(values={"tokenizer.chat_template": THINKING})
    only_x = {"logit_bias": ((3 + ord("x"), 100.0),), "reasoning_budget": 3}
    fields = {"max_tokens": 40, "grammar": 'root ::= "yes"', "reasoning_budget_message": "."}
    message = ask(generator, chat=chat("separate"), **only_x, **fields).message
    assert (message.reasoning, message.content) == ("xxx .", "yes")
    message = ask(generator, chat=chat("inline"), **only_x, **fields).message
    assert message.reasoning == "" and message.content.startswith("<think>xxx")
    message = ask(generator, chat=chat("none"), **only_x, **fields).message
    assert (message.reasoning, message.content) == ("", "yes")


def test_a_reply_cannot_end_in_its_reasoning_while_a_call_is_required(tiny):
    generator = tiny(values={"tokenizer.chat_template": THINKING})
    asked = chat("separate", tools=(Tool("halt"),), tool_choice="required")
    fields = {"logit_bias": ((EOS, 100.0),), "ignore_eos": False, "reasoning_budget": 3}
    result = ask(generator, chat=asked, max_tokens=100, **fields)
    assert [call.name for call in result.message.tool_calls] == ["halt"]


@pytest.mark.parametrize(
    ("parameters", "template", "end"),
    [
        ({"prompt.system_prompt_type": "Llama-3"}, "", "<|eot_id|>"),
        ({"prompt.system_prompt_type": "Gemma-4"}, "", "<turn|>"),
        ({"prompt.prefix": "Q", "prompt.suffix": "<|im_end|>A"}, "", "<|im_end|>"),
        ({"prompt.prefix": "Q", "prompt.suffix": "A"}, TEMPLATE + "<turn|>", "<turn|>"),
        ({"prompt.prefix": "Q", "prompt.suffix": "A"}, "", "</s>"),
    ],
)
def test_of_several_end_tokens_a_reply_is_closed_by_that_of_a_turn(tiny, parameters, template, end):
    ends = ["<|eot_id|>", "<turn|>", "<|im_end|>", "<|end_of_text|>"]
    values = {"tokenizer.ggml.tokens": TOKENS[:-4] + ends}
    values |= {"tokenizer.chat_template": template} if template else {}
    generator = tiny(parameters | {"context.keep_history": True}, values=values)
    for prompt in "ab":
        ask(generator, prompt, 20, grammar='root ::= "ok"')
    read = max((slot.tokens for slot in generator.runner.slots.all), key=len)
    assert "ok" + end in "".join(map(generator.model.vocab.text, read))


def test_markup_that_llama_cpp_finds_in_any_text_stays_text_in_a_message(tiny):
    markup = ["<|start|>", "<|message|>", "<|channel|>", '<|"|>']
    values = {"tokenizer.ggml.tokens": TOKENS[:-4] + markup}
    values["tokenizer.ggml.token_type"] = [2, 3, 3, *[6] * 256, 1, *[4] * 4]  # defined by the user
    values["tokenizer.chat_template"] = "<|start|>{{ messages[0].content }}"
    generator = tiny(values=values)
    ask(generator, chat=Chat((Message("user", "".join(markup)),)), max_tokens=1)
    read = max((slot.tokens for slot in generator.runner.slots.all), key=len)
    assert [t for t in read if t >= len(TOKENS) - 4] == [len(TOKENS) - 4]


def test_the_generic_tool_format_is_logged_once_and_is_no_warning_of_the_goal(tiny, caplog):
    generator, asked = tiny(), Chat((Message("user", "Hi"),), ChatOptions((Tool("halt"),)))
    results = [ask(generator, chat=asked, max_tokens=1) for _ in range(2)]
    assert caplog.text.count("generic format") == 1
    assert not any("generic" in warning for result in results for warning in result.warnings)
