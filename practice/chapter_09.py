"""Practice questions on chapter 9."""

from numpy import exp, sqrt

from coursetools.practice.question import Question, mistake, steps

QUESTIONS = [
    Question(
        name="two-models",
        text="For a trial of a fertiliser, the natural log of the evidence is {log_1} under H₁ "
        "(it has an effect) and {log_0} under H₀ (it has none). Beforehand you gave H₁ "
        "probability {p}.",
        label="Posterior probability of H₁, as a decimal",
        answer_type="probability",
        given={
            "log_1": steps(-21.4, -20.1, 0.1),
            "log_0": steps(-23.4, -22.1, 0.1),
            "p": steps(0.1, 0.4, 0.05),
        },
        lines={
            "factor": lambda w: exp(w.log_1 - w.log_0),
            "before": lambda w: w.p / (1 - w.p),
            "odds": lambda w: w.factor * w.before,
            "answer": lambda w: w.odds / (1 + w.odds),
        },
        working=[
            "The Bayes factor is exp({log_1} − ({log_0})) = {factor}.",
            "The prior odds are {p}/(1 − {p}) = {before}. Multiplying gives posterior odds of "
            "{odds}.",
            "The probability is {odds}/(1 + {odds}) = {answer}.",
        ],
        mistakes=[
            mistake(
                "if odds and probabilities are mixed up",
                see=(9, "Two models"),
                before=lambda w, x: w.p,
                answer=[lambda w, x: w.odds, lambda w, x: w.factor],
            ),
            mistake("if the prior odds are left out", see=(9, "Two models"), before=lambda w, x: 1),
            mistake(
                "if the Bayes factor is not exp(log evidence of H₁ − log evidence of H₀)",
                see=(9, "Two models"),
                factor=[
                    lambda w, x: 1 / x,
                    lambda w, x: w.log_1 / w.log_0,
                    lambda w, x: w.log_1 - w.log_0,
                    lambda w, x: 10 ** (w.log_1 - w.log_0),
                ],
            ),
        ],
    ),
    Question(
        name="two-forecasts",
        text="A thermometer's mean error over some tests is {ybar} °C, with a known standard "
        "error of {se}. H₀ says that its bias is 0. H₁ says that the bias is normal, with mean 0 "
        "and standard deviation {tau}. Compare their forecasts of the mean error.",
        label="Bayes factor for H₁ over H₀",
        given={
            "ybar": steps(1, 1.3, 0.05),
            "se": steps(0.4, 0.56, 0.02),
            "tau": steps(0.8, 2, 0.1),
        },
        lines={
            "wide": lambda w: sqrt(w.tau**2 + w.se**2),
            "heights": lambda w: w.se / w.wide,
            "power": lambda w: (w.ybar**2 / w.se**2 - w.ybar**2 / w.wide**2) / 2,
            "answer": lambda w: w.heights * exp(w.power),
        },
        working=[
            "Both forecasts are normal, with mean 0. H₀'s has standard deviation {se}, and H₁'s "
            "has √({tau}² + {se}²) = {wide}.",
            "Divide their densities at {ybar}. The factors in front give {se}/{wide} = {heights}.",
            "The exponents differ by (({ybar}/{se})² − ({ybar}/{wide})²)/2 = {power}.",
            "So the Bayes factor is {heights} × exp({power}) = {answer}.",
        ],
        mistakes=[
            mistake(
                "if H₁'s forecast leaves out the noise, or adds standard deviations",
                see=(9, "A vague prior is not neutral"),
                wide=[lambda w, x: w.tau, lambda w, x: w.tau + w.se],
            ),
            mistake(
                "if the densities' constants are dropped; here they differ",
                see=(9, "The constant we kept dropping"),
                heights=lambda w, x: 1,
            ),
            mistake("for H₀ over H₁", see=(9, "Two models"), answer=lambda w, x: 1 / x),
        ],
        meaning="With a standard deviation of 1000 under H₁, the Bayes factor would",
        options={
            "favour H₀ strongly": "H₁ would have spread its forecast very thin: Lindley's paradox.",
            "hardly change": "The posterior would. But the evidence keeps the prior's height.",
            "favour H₁ more": "A model that allows anything gives each result little probability.",
        },
    ),
]
