gamesum_layer(output gamesum_lab PNG::PNG)
