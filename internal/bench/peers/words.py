"""Prints the seconds that a peer takes to analyse a text, on one thread.

usage: words.py LANG DATA WARM_UP TEXT

WARM_UP and TEXT have a sentence a line, and only TEXT is timed. DATA is the data folder.
"""

import gzip
import shutil
import sys
import tarfile
import tempfile
import time
import warnings
from pathlib import Path


def kiwi(_data, _scratch):
    from kiwipiepy import Kiwi

    warnings.filterwarnings("ignore", "behavior of `num_workers=0`")  # it now means one thread, as wanted
    return Kiwi(num_workers=0).tokenize


def sudachi(_data, _scratch):
    from sudachipy import Dictionary

    tokenizer = Dictionary().tokenizer()
    return lambda text: [(m.surface(), m.dictionary_form(), m.reading_form()) for m in tokenizer.tokenize(text)]


def nltk_lesk(data, scratch):
    import nltk
    from nltk.wsd import lesk

    install_wordnet(data / "en/wordnet-3.0", scratch)
    nltk.data.path.insert(0, str(scratch))
    tokenizer, lemmatiser, tagger = nltk.NLTKWordTokenizer(), nltk.WordNetLemmatizer(), nltk.PerceptronTagger(load=False)
    tagger.train(tagged_sentences(data / "en/ud-english-ewt/en_ewt-ud-dev.conllu.gz"), nr_iter=2)
    wordnet_pos = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}

    def senses(text):
        words = tokenizer.tokenize(text)
        content = [(word, wordnet_pos[tag[:2]]) for word, tag in tagger.tag(words) if tag[:2] in wordnet_pos]
        return [lesk(words, lemmatiser.lemmatize(word.lower(), pos), pos) for word, pos in content]

    return senses


def install_wordnet(wordnet, home):
    """Lays WordNet out as nltk_data has it."""
    corpus = shutil.copytree(wordnet, home / "corpora/wordnet", copy_function=shutil.copyfile)
    corpus.chmod(0o700)
    with tarfile.open(wordnet / "WNdb-3.0.tar.gz") as archive:
        for member in archive:
            if member.isfile():
                (corpus / Path(member.name).name).write_bytes(archive.extractfile(member).read())


def tagged_sentences(treebank):
    for block in gzip.decompress(treebank.read_bytes()).decode().strip().split("\n\n"):
        rows = [line.split("\t") for line in block.splitlines()]
        yield [(row[1], row[4]) for row in rows if row[0].isdigit()]


def seconds_for(analyse, path):
    sentences = Path(path).read_text(encoding="utf-8").splitlines()
    began = time.perf_counter()
    for sentence in sentences:
        analyse(sentence)
    return time.perf_counter() - began


lang, data, warm_up, text = sys.argv[1:]
with tempfile.TemporaryDirectory() as scratch:
    analyse = {"ko": kiwi, "ja": sudachi, "en": nltk_lesk}[lang](Path(data), Path(scratch))
    seconds_for(analyse, warm_up)
    print(seconds_for(analyse, text))
