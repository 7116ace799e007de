"""Prints how many passes a second of processor time ONNX Runtime makes over a text, on one core.

usage: onnx_runtime.py FOLDER SECONDS TEXT

FOLDER has model_quantized.onnx and tokenizer.json, and TEXT has a sentence a line.
Sentences are sorted by length, so that little is padding, and the best size of batch counts.
"""

import os
import sys
import time
from pathlib import Path

import numpy
import onnxruntime
from tokenizers import Tokenizer

os.environ["TOKENIZERS_PARALLELISM"] = "false"
onnxruntime.disable_telemetry_events()
folder, seconds, text = sys.argv[1:]
options = onnxruntime.SessionOptions()
options.intra_op_num_threads = options.inter_op_num_threads = 1
session = onnxruntime.InferenceSession(f"{folder}/model_quantized.onnx", options, providers=["CPUExecutionProvider"])
tokenizer = Tokenizer.from_file(f"{folder}/tokenizer.json")
tokenizer.enable_padding()
sentences = sorted(Path(text).read_text(encoding="utf-8").splitlines(), key=len)


def encode(size):
    for first in range(0, len(sentences), size):
        batch = tokenizer.encode_batch(sentences[first : first + size])
        ids, mask = numpy.array([e.ids for e in batch]), numpy.array([e.attention_mask for e in batch])
        session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": numpy.zeros_like(ids)})


def rate(size):
    passes, began = 0, time.process_time()
    while (elapsed := time.process_time() - began) < float(seconds) or not passes:
        encode(size)
        passes += 1
    return passes / elapsed


encode(1)
print(max(rate(size) for size in (1, 8, 32)))
