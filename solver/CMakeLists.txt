gamesum_layer(solver gamesum_graph)
