from solver.plots.model import Chain, Picture

__all__ = ["Chain", "Picture"]
