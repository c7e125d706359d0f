"""Offline work that needs torch: training, distillation and export."""
