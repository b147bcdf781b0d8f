"""Alt text, written from the scenario's numbers."""

from coinviz.inference.run import Run
from coinviz.readings import quantities
from coinviz.scenario.model import Scenario
from coinviz.wording import Wording


def alt_text(scenario: Scenario, run: Run) -> str:
    say, last = Wording(scenario, run), run.at([run.steps])
    wanted = [q for q in quantities(scenario, run, say) if q.name not in ("toss", "seen")]
    sentences = [say("description", count=say.tosses(run.clock.total))]
    if len(run.coins) == 1 and run.steps:
        sentences[0] += f" ({say.seen(last.series[0].heads[0], last.series[0].tails[0])})"
    for index, series in enumerate(run.series):
        facts = [f"{say('prior')} {say.belief(series.prior)}"]
        facts += [f"{quantity.heading} {quantity.text(last, index, 0)}" for quantity in wanted]
        text = "; ".join(facts)
        sentences.append(
            f"{series.name}: {text}" if len(run.series) > 1 else text[:1].upper() + text[1:]
        )
    return ". ".join(sentences) + "."
