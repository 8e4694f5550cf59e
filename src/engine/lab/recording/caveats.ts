export const CAVEATS = {
  assumed:
    "Our fragment of the paper lacks its equations, so the parameters of the logistic, Lotka–Volterra and oscillator systems are our assumption, and a miss with the paper's numbers is no verdict on the paper.",
  integrated: 'Each row integrates all earlier samples, so fewer rows save computing, not measurements.',
};
