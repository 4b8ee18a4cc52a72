cmake_minimum_required(VERSION 4.4)
project(matmul LANGUAGES CXX)

find_package(cuassay 0.1 REQUIRED)
cuassay_enable_cuda()
cuassay_add_plugin(matmul matmul.cu)
