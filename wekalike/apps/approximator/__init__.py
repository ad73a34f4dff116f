"""Around the Approximator scheme: judging the trade, ONNX export, and the published study."""
