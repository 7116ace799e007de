"""Prints what transformers and PyTorch make of some texts.

usage: reference.py MODEL REVISION EVERY < TEXTS

TEXTS is a JSON array. The output is another, with each text's token ids, and for
one text in EVERY, the last layer's states, token after token.
"""

import json
import sys

import torch
from transformers import AutoModel, AutoTokenizer

name, revision, every = sys.argv[1:]
tokenizer = AutoTokenizer.from_pretrained(name, revision=revision)
model = AutoModel.from_pretrained(name, revision=revision).eval()
results = [{"ids": ids} for ids in tokenizer(json.load(sys.stdin), verbose=False).input_ids]
with torch.inference_mode():
    for result in results[:: int(every)]:
        if len(result["ids"]) <= 128:  # one window
            result["states"] = model(torch.tensor([result["ids"]])).last_hidden_state.flatten().tolist()
json.dump(results, sys.stdout)
