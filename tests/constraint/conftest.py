import pytest

from tests.guard.law import ARTICLE, FILLER, SOUND, checker_of_the_law


@pytest.fixture(scope="session")
def tokenizers():
    """One that splits into bytes, as GPT's does, and one that falls back on them, as Llama 2's does."""
    pytest.importorskip("llguidance")
    transformers = pytest.importorskip("transformers")
    from tokenizers import Tokenizer, decoders, models, normalizers, pre_tokenizers, trainers

    of_bytes = Tokenizer(models.BPE())
    of_bytes.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False)
    of_bytes.decoder = decoders.ByteLevel()
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    trainer = trainers.BpeTrainer(vocab_size=400, initial_alphabet=alphabet, show_progress=False, max_token_length=6)
    of_bytes.train_from_iterator([SOUND, ARTICLE, FILLER, "42 U.S.C. § 1983, ст. 625"], trainer)

    pieces = [*(f"<0x{byte:02X}>" for byte in range(256)), "▁", "v", ".", "▁v", "▁v.", "1", "9", "19", "с", "т", "ст"]
    merges = [("▁", "v"), ("▁v", "."), ("1", "9"), ("с", "т")]
    of_pieces = Tokenizer(models.BPE({piece: at for at, piece in enumerate(pieces)}, merges, byte_fallback=True))
    of_pieces.normalizer = normalizers.Replace(" ", "▁")
    of_pieces.decoder = decoders.Sequence([decoders.Replace("▁", " "), decoders.ByteFallback(), decoders.Fuse()])
    return [
        transformers.PreTrainedTokenizerFast(tokenizer_object=each, eos_token="</s>", pad_token="</s>")
        for each in (of_bytes, of_pieces)
    ]


@pytest.fixture(scope="session")
def random_model(tokenizers):
    torch = pytest.importorskip("torch")
    from transformers import LlamaConfig, LlamaForCausalLM

    torch.manual_seed(0)
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
    end = tokenizers[0].eos_token_id
    # Many models have more logits than their tokenizer has tokens.
    config = LlamaConfig(vocab_size=512, eos_token_id=end, pad_token_id=end, max_position_embeddings=4096, **sizes)
    return LlamaForCausalLM(config).eval()


@pytest.fixture(scope="session")
def checker(tmp_path_factory):
    return checker_of_the_law(tmp_path_factory.mktemp("law"))
