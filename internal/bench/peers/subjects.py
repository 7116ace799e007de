"""Trains a backend of Annif, and prints its first subjects for other documents, with its speed.

usage: subjects.py BACKEND THESAURUS TRAIN TEST SECONDS

THESAURUS is RDF/XML. TRAIN has a document a line, with a tab and then its subjects' IRIs in
angle brackets. TEST has a document a line. The output is JSON.
"""

import json
import os
import sys
import tempfile
import time
from pathlib import Path

for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
    os.environ[variable] = "1"

import nltk
from annif.corpus import Document, DocumentFileTSV
from annif.registry import AnnifRegistry
from annif.vocab import VocabFileSKOS

BATCH = 32  # as Annif's own commands use
FIRST = 5

nltk.data.find("tokenizers/punkt_tab")  # fails if it is missing, where Annif would download it

backend, thesaurus, train, test, seconds = sys.argv[1:]
with tempfile.TemporaryDirectory() as home:
    config = Path(home, "projects.cfg")
    config.write_text(f"[peer]\nname=peer\nlanguage=en\nbackend={backend}\nanalyzer=simplemma(en)\nvocab=thesaurus\n")
    project = AnnifRegistry(str(config), home, False).get_project("peer")
    project.vocab.load_vocabulary(VocabFileSKOS(thesaurus))
    project.train(DocumentFileTSV(train, project.subjects), jobs=1)

    documents = [Document(line) for line in Path(test).read_text(encoding="utf-8").splitlines()]

    def suggest():
        return [
            [project.subjects[found.subject_id].uri for found in result]
            for at in range(0, len(documents), BATCH)
            for result in project.suggest(documents[at : at + BATCH]).filter(FIRST)
        ]

    subjects = suggest()  # which also warms it up
    passes, began = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - began) < float(seconds) or not passes:
        suggest()
        passes += 1
print(json.dumps({"subjects": subjects, "passes": passes / elapsed}))
