"""Derivation questions for chapter 4."""

from coursetools.practice.derivation import Derivation, Slip, Step

DERIVATIONS = [
    Derivation(
        name="t-marginal",
        title="the t",
        section="The integral in full",
        text=r"The joint posterior is proportional to "
        r"$(\sigma^2)^{-(\alpha_n + 3/2)} e^{-A/(2\sigma^2)}$, where "
        r"$A = 2\beta_n + \kappa_n(\mu - \mu_n)^2$. Integrate $\sigma^2$ out.",
        symbols=r"""
            use both-unknown
            z: positive
            # The new integrand: the derivative of the cumulative integral with respect to z.
            f = \frac{d}{dz} \int_{A/(2z)}^\infty v^{-(\alpha_n + 3/2)} e^{-A/(2v)}\, dv
            \nu = \nu_n
            c^2 = \sigma_n^2/\kappa_n
        """,
        steps=[
            Step(
                ask=r"Substitute $z = A/(2\sigma^2)$, "
                r"so that the integral is $\int_0^\infty f\, dz$. Find the new integrand, "
                r"with every factor.",
                line=r"f = \left(\frac A2\right)^{-(\alpha_n + 1/2)} z^{\alpha_n - 1/2} e^{-z}",
                aliases=["integrand"],
                why=r"$d\sigma^2 = -A/(2z^2)\, dz$, "
                r"and swapping the limits cancels the minus sign.",
                without=r"\sigma",
                marks=2,
                slips=[
                    Slip("if dσ² is simply replaced by dz", r"(A/(2z))^{-(\alpha_n + 3/2)} e^{-z}"),
                    Slip(
                        "if the power of z has the wrong sign",
                        r"(A/2)^{-(\alpha_n + 1/2)} z^{-(\alpha_n + 1/2) - 1} e^{-z}",
                    ),
                    Slip("if the limits are not swapped back", "-f"),
                ],
            ),
            Step(
                ask=r"Integrate over $z$. You may drop what is constant in $\mu$.",
                line=r"p(\mu \mid y) \propto \left[2\beta_n + \kappa_n(\mu - \mu_n)^2\right]"
                r"^{-(\alpha_n + 1/2)}",
                why=r"The integral over $z$ is $\Gamma(\alpha_n + 1/2)$, which has no $\mu$ in it.",
                without=r"z, f, \sigma",
                slips=[
                    Slip(
                        "if the A in dσ² is dropped. It depends on μ, "
                        r"and that is the variable here",
                        r"A^{-(\alpha_n + 3/2)}",
                    ),
                    Slip("if the half is lost from the power", r"A^{-\alpha_n}"),
                ],
            ),
            Step(
                ask=r"Match that to the t kernel, "
                r"$[1 + (\mu - \mu_n)^2/(\nu c^2)]^{-(\nu + 1)/2}$. Find the degrees of freedom.",
                line=r"\nu = 2\alpha_n",
                aliases=["degrees of freedom", "dof"],
                why="The two powers must be equal.",
                slips=[
                    Slip("if the 2 is lost", r"\alpha_n"),
                    Slip("if the power is read as ν/2", r"2\alpha_n + 1"),
                ],
            ),
            Step(
                ask="And the scale.",
                line=r"c = \sqrt{\frac{\beta_n}{\alpha_n\kappa_n}}",
                aliases=["scale"],
                why=r"Taking $2\beta_n$ out of the bracket shows that "
                r"$\nu c^2 = 2\beta_n/\kappa_n$.",
                slips=[
                    Slip("for the square of the scale", "c^2"),
                    Slip("if κₙ is left out", r"\sigma_n"),
                    Slip("if ν is left out of νc²", r"\sqrt{2\beta_n/\kappa_n}"),
                ],
            ),
        ],
    ),
    Derivation(
        name="t-from-a-precision",
        title="a t from an unknown precision",
        section="The t as a mixture of normals",
        text=r"A reading $x$ has a known mean $m$ and an unknown precision: "
        r"$x \mid \lambda \sim \mathrm{N}(m, 1/\lambda)$. The density of $\lambda$ is proportional "
        r"to $\lambda^{\alpha - 1} e^{-\beta\lambda}$.",
        symbols=r"""
            m: real
            \alpha, \beta: positive, 2.5 to 4
            \lambda \sim \mathrm{Gamma}(\alpha, \beta)
            x \sim \mathrm{N}(m, 1/\lambda)
        """,
        steps=[
            Step(
                ask="Write down the joint density. "
                r"You may drop what is constant in both variables.",
                line=r"p(x, \lambda) \propto \lambda^{\alpha - 1/2} "
                r"\exp\left\{-\lambda\left[\beta + \frac{(x - m)^2}{2}\right]\right\}",
                why=r"The normal density brings a factor $\lambda^{1/2}$.",
                slips=[
                    Slip(
                        "if the normal's factor in front is dropped. It depends on λ, and that is "
                        "a variable here",
                        r"\lambda^{\alpha - 1} e^{-\lambda[\beta + (x - m)^2/2]}",
                    )
                ],
            ),
            Step(
                ask=r"Integrate $\lambda$ out. The area under $\lambda^{s - 1} e^{-r\lambda}$ is "
                r"$\Gamma(s)/r^s$.",
                line=r"p(x) \propto \left[\beta + \frac{(x - m)^2}{2}\right]^{-(\alpha + 1/2)}",
                why=r"This is the kernel of a t with $2\alpha$ degrees of freedom.",
                without=r"\lambda",
                slips=[
                    Slip(
                        "if the power of λ is read as s, and not s − 1",
                        r"[\beta + (x - m)^2/2]^{-(\alpha - 1/2)}",
                    )
                ],
            ),
            Step(
                ask=r"Find its variance, for $\alpha > 1$.",
                line=r"\mathrm{Var}[x] = \frac{\beta}{\alpha - 1}",
                why=r"It is the mean of $1/\lambda$, "
                r"which is more than one over the mean of $\lambda$.",
                slips=[Slip("for the square of the t's scale", r"\beta/\alpha")],
            ),
        ],
    ),
]
