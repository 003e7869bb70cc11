"""Finds answers that nearly match, without comparing every student with every other."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from rapidfuzz.distance import LCSseq

from marginkit.records.tokens import Language

KIT = ""  # in place of a student, for the model answers. No student's id is empty
Answers = dict[str, str]  # by question


def much_of(teams: dict[str, str]) -> float:
    """What more of the class than this have in common is no evidence."""
    return max(5, len(set(teams.values())) / 4)


@dataclass(frozen=True)
class Overlap:
    question: str
    runs: tuple[list[range], list[range]]  # the shared tokens, in the student's answer and in the other's
    weight: float

    @property
    def is_slight(self) -> bool:
        """A line or two adds to the weight of the rest, but is not worth showing."""
        return sum(map(len, self.runs[0])) < 20


class Comparison:
    """Of a class's answers to some questions, which are evidence together."""

    def __init__(self, language: Language, texts: dict[str, Answers], given: str, teams: dict[str, str]):
        self._language, self._teams = language, teams
        self._tokens = {who: {q: language.tokens(t) for q, t in own.items()} for who, own in texts.items()}
        self._given = set(language.phrases(language.tokens(given)))
        members = defaultdict(list)
        for student in texts.keys() - {KIT}:
            members[teams[student]].append(student)
        self._holders: Counter[str] = Counter()
        for team in members.values():
            self._holders.update(set().union(*map(self._phrases, team)))
        self._weighed: dict[tuple[str, bool], list[float]] = {}
        size, much = max(len(members), 20), much_of(teams)
        self._worth = [  # of a phrase, by how many have it
            0 if n > much else math.log(size / n, size / 2) if language.converges and n > 2 else 1
            for n in range(size + 1)
        ]

    def matches(self) -> Iterator[tuple[str, str, Overlap]]:
        """Each answer is paired once at most: with the kit's, or else with an earlier student's."""
        first: dict[str, list[str]] = defaultdict(list)  # by phrase, the first few who have it
        for student in filter(None, self._tokens):
            shared = [phrase for phrase in self._phrases(student) if self._holders[phrase] > 1]
            rarest = sorted(sorted(shared), key=self._holders.__getitem__)[:60]
            votes = Counter(other for phrase in rarest for other in first[phrase])
            others = [o for o, _ in votes.most_common() if self._teams[o] != self._teams[student]]
            paired: set[str] = set()
            for other in (KIT, *others[:3]):
                found = [each for each in self.overlaps(student, other) if each.question not in paired]
                if sum(each.weight for each in found) >= self._language.least:
                    paired.update(each.question for each in found)
                    yield from ((student, other, each) for each in found if not each.is_slight)
            for phrase in shared:
                if len(first[phrase]) < 6:
                    first[phrase].append(student)

    def like_the_kits(self) -> int:
        """How many would match the kit's answers, if what is common counted too."""
        weights = (sum(o.weight for o in self.overlaps(s, KIT, True)) for s in self._tokens if s != KIT)
        return sum(weight >= self._language.least for weight in weights)

    def overlaps(self, student: str, other: str, common_too: bool = False) -> Iterator[Overlap]:
        for question, ours in self._tokens[student].items():
            pair = ours, self._tokens[other].get(question, "")
            runs = _shared_runs(*pair, self._language.run)
            if sum(map(len, runs[0])) <= min(map(len, pair)) / 3:
                continue
            for tokens in pair:
                if (tokens, common_too) not in self._weighed:
                    self._weighed[tokens, common_too] = self._weigh(tokens, common_too)
            weights = [self._weighed[tokens, common_too] for tokens in pair]
            shared = [sum(sum(own[r.start : r.stop]) for r in side) for own, side in zip(weights, runs)]
            if any(part >= self._language.share * sum(own) > 0 for part, own in zip(shared, weights)):
                yield Overlap(question, runs, min(shared))

    def _phrases(self, student: str) -> set[str]:
        return set().union(*map(self._language.phrases, self._tokens[student].values())) - self._given

    def _weigh(self, tokens: str, common_too: bool) -> list[float]:
        """Each token is worth as little as the commonest phrase that it is part of."""
        width, phrases = self._language.phrase, self._language.phrases(tokens)
        worth = [p not in self._given and (common_too or self._worth[self._holders[p]]) for p in phrases]
        padded = [1.0] * (width - 1) + worth + [1.0] * (width - 1)
        return list(map(min, *(padded[n:] for n in range(width)))) if phrases else []


def _shared_runs(ours: str, theirs: str, shortest: int) -> tuple[list[range], list[range]]:
    """Aligns the two, and then what is left of them, so that moving a passage does not hide it."""
    runs: tuple[list[range], list[range]] = [], []
    for _ in range(4):
        blocks = LCSseq.editops(ours, theirs).as_matching_blocks()
        if not (found := [(block.a, block.b, block.size) for block in blocks if block.size >= shortest]):
            break
        for a, b, size in found:
            runs[0].append(range(a, a + size))
            runs[1].append(range(b, b + size))
            ours = ours[:a] + "<" * size + ours[a + size :]
            theirs = theirs[:b] + ">" * size + theirs[b + size :]
    return runs
