"""Alt text, written from the lesson's numbers."""

from coinviz.lesson.lesson import Lesson
from coinviz.report.quantities import Quantities


def alt_text(lesson: Lesson) -> str:
    sentences = _after_tosses(lesson) if lesson.run.steps else _before_any_toss(lesson)
    return lesson.say.spoken(". ".join(sentences) + ".")


def _before_any_toss(lesson: Lesson) -> list[str]:
    say, all_series = lesson.say, lesson.run.series
    if len(all_series) == 1:
        return [say("title_no_tosses"), say.belief(all_series[0].prior)]
    priors = (f"{series.name}: {say.belief(series.prior)}" for series in all_series)
    return [say("title_no_tosses"), "; ".join(priors)]


def _after_tosses(lesson: Lesson) -> list[str]:
    run, say, quantities = lesson.run, lesson.say, Quantities(lesson)
    last = run.at([run.steps])
    sentences = [say("description", count=say.all_tosses)]
    if quantities.tally:
        sentences[0] += f" ({quantities.seen.text(last, 0, 0)})"
    for index, series in enumerate(run.series):
        facts = [f"{one.heading} {one.text(last, index, 0)}" for one in quantities.of_each]
        text = "; ".join([f"{say('prior')} {say.belief(series.prior)}", *facts])
        if len(run.series) > 1:
            sentences.append(f"{series.name}: {text}")
        else:
            sentences.append(text[:1].upper() + text[1:])
    return sentences
