"""Alt text, written from the scenario's numbers."""

from coinviz.inference.run import Run
from coinviz.lesson.wording import Wording
from coinviz.report.quantities import quantities
from coinviz.scenario.model import Scenario


def alt_text(scenario: Scenario, run: Run) -> str:
    say, last = Wording(scenario, run), run.at([run.steps])
    priors = [say.belief(series.prior) for series in run.series]
    names = [f"{series.name}: " * (len(run.series) > 1) for series in run.series]
    if not run.steps:
        listing = "; ".join(map(str.__add__, names, priors))
        return say.spoken(f"{say('title_no_tosses')}. {listing}.")
    wanted = [q for q in quantities(scenario, run, say) if q.name not in ("toss", "seen")]
    sentences = [say("description", count=say.tosses(sum(coin.tosses.total for coin in run.coins)))]
    if len(run.coins) == 1:
        sentences[0] += f" ({say.seen(last.series[0].heads[0], last.series[0].tails[0])})"
    for index, (name, prior) in enumerate(zip(names, priors, strict=True)):
        facts = [f"{quantity.heading} {quantity.text(last, index, 0)}" for quantity in wanted]
        text = "; ".join([f"{say('prior')} {prior}", *facts])
        sentences.append(name + text if name else text[:1].upper() + text[1:])
    return say.spoken(". ".join(sentences) + ".")
