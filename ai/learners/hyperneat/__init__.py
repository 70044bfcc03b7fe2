"""HyperNEAT (Stanley, D'Ambrosio and Gauci, 2009): NEAT evolves a painter of weights."""
